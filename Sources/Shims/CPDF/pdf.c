#include "pdf.h"

#include <cairo-pdf.h>
#include <late_binding.h>
#include <pango/pangocairo.h>
#include <stdlib.h>

// libpangocairo brings the other libraries with it.
#define PDF_FUNCTIONS(F) \
    F(cairo_pdf_surface_create_for_stream) F(cairo_pdf_surface_set_metadata) F(cairo_create) F(cairo_destroy) \
    F(cairo_surface_finish) F(cairo_surface_destroy) F(cairo_status) F(cairo_surface_status) F(cairo_status_to_string) \
    F(cairo_set_source_rgb) F(cairo_move_to) F(cairo_rectangle) F(cairo_fill) F(cairo_show_page) F(cairo_save) \
    F(cairo_restore) F(cairo_translate) F(cairo_scale) F(cairo_paint) F(cairo_set_source_surface) \
    F(cairo_image_surface_create) F(cairo_surface_set_mime_data) F(pango_cairo_create_layout) \
    F(pango_cairo_show_layout) F(pango_layout_get_context) F(pango_context_set_round_glyph_positions) \
    F(pango_layout_set_text) F(pango_layout_set_width) F(pango_layout_set_wrap) F(pango_layout_set_alignment) \
    F(pango_layout_set_auto_dir) F(pango_layout_get_size) F(pango_layout_set_font_description) \
    F(pango_font_description_from_string) F(pango_font_description_set_absolute_size) F(pango_font_description_free) \
    F(pango_layout_get_unknown_glyphs_count) F(g_object_unref)

static struct {
    PDF_FUNCTIONS(LATE_MEMBER)
} library;

struct PDF {
    cairo_surface_t *surface;
    cairo_t *canvas;
    PangoLayout *layout;
    pdf_receiver receive;
    void *context;
};

const char *pdf_load(void) { return LATE_BIND("libpangocairo-1.0.so.0", PDF_FUNCTIONS, &library); }

static cairo_status_t hand_over(void *closure, const unsigned char *bytes, unsigned int count) {
    PDF *pdf = closure;
    pdf->receive(bytes, count, pdf->context);
    return CAIRO_STATUS_SUCCESS;
}

PDF *pdf_open(double width, double height, const char *title, pdf_receiver receive, void *context) {
    PDF *pdf = malloc(sizeof *pdf);
    if (!pdf) return NULL;
    *pdf = (PDF){.receive = receive, .context = context};
    pdf->surface = library.cairo_pdf_surface_create_for_stream(hand_over, pdf, width, height);
    library.cairo_pdf_surface_set_metadata(pdf->surface, CAIRO_PDF_METADATA_TITLE, title);
    pdf->canvas = library.cairo_create(pdf->surface);
    pdf->layout = library.pango_cairo_create_layout(pdf->canvas);
    library.pango_context_set_round_glyph_positions(library.pango_layout_get_context(pdf->layout), false);
    library.pango_layout_set_wrap(pdf->layout, PANGO_WRAP_WORD_CHAR);
    // A name in Hebrew or Arabic stays on its side of the page.
    library.pango_layout_set_auto_dir(pdf->layout, false);
    return pdf;
}

static void set_text(PDF *pdf, const char *text, double width, PDFTextStyle style) {
    PangoFontDescription *font =
        library.pango_font_description_from_string(style.is_bold ? "DejaVu Sans,Sans Bold" : "DejaVu Sans,Sans");
    library.pango_font_description_set_absolute_size(font, style.size * PANGO_SCALE);
    library.pango_layout_set_font_description(pdf->layout, font);
    library.pango_font_description_free(font);
    library.pango_layout_set_width(pdf->layout, (int)(width * PANGO_SCALE));
    library.pango_layout_set_alignment(pdf->layout, style.is_flush_right ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
    library.pango_layout_set_text(pdf->layout, text, -1);
}

double pdf_measure(PDF *pdf, const char *text, double width, PDFTextStyle style) {
    int height;
    set_text(pdf, text, width, style);
    library.pango_layout_get_size(pdf->layout, NULL, &height);
    return (double)height / PANGO_SCALE;
}

bool pdf_text(PDF *pdf, const char *text, PDFBox box, PDFTextStyle style) {
    set_text(pdf, text, box.width, style);
    library.cairo_set_source_rgb(pdf->canvas, style.grey, style.grey, style.grey);
    library.cairo_move_to(pdf->canvas, box.left, box.top);
    library.pango_cairo_show_layout(pdf->canvas, pdf->layout);
    return library.pango_layout_get_unknown_glyphs_count(pdf->layout) == 0;
}

void pdf_fill(PDF *pdf, PDFBox box, double grey) {
    library.cairo_set_source_rgb(pdf->canvas, grey, grey, grey);
    library.cairo_rectangle(pdf->canvas, box.left, box.top, box.width, box.height);
    library.cairo_fill(pdf->canvas);
}

void pdf_picture(PDF *pdf, const uint8_t *jpeg, size_t count, int width, int height, PDFBox box) {
    cairo_surface_t *picture = library.cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    library.cairo_surface_set_mime_data(picture, CAIRO_MIME_TYPE_JPEG, jpeg, count, NULL, NULL);
    library.cairo_save(pdf->canvas);
    library.cairo_translate(pdf->canvas, box.left, box.top);
    library.cairo_scale(pdf->canvas, box.width / width, box.height / height);
    library.cairo_set_source_surface(pdf->canvas, picture, 0, 0);
    library.cairo_paint(pdf->canvas);
    library.cairo_restore(pdf->canvas);
    library.cairo_surface_destroy(picture);
}

void pdf_next_page(PDF *pdf) { library.cairo_show_page(pdf->canvas); }

const char *pdf_close(PDF *pdf) {
    cairo_status_t status = library.cairo_status(pdf->canvas);
    library.g_object_unref(pdf->layout);
    library.cairo_destroy(pdf->canvas);
    library.cairo_surface_finish(pdf->surface);
    if (!status) status = library.cairo_surface_status(pdf->surface);
    library.cairo_surface_destroy(pdf->surface);
    free(pdf);
    return status ? library.cairo_status_to_string(status) : NULL;
}
