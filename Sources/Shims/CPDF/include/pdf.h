// Draws PDF files with Cairo, and sets their text with Pango. Lengths are in points, from the top left of the page.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct PDF PDF;
typedef void (*pdf_receiver)(const uint8_t *bytes, size_t count, void *context);

typedef struct {
    double left, top, width, height;
} PDFBox;

typedef struct {
    double size;
    /// From 0 for black to 1 for white.
    double grey;
    bool is_bold, is_flush_right;
} PDFTextStyle;

/// Loads the libraries. Returns NULL, or what went wrong.
const char *pdf_load(void);

PDF *pdf_open(double width, double height, const char *title, pdf_receiver receive, void *context);
/// The height of the text, broken into lines of this width. It is never taken for markup.
double pdf_measure(PDF *pdf, const char *text, double width, PDFTextStyle style);
/// False if no installed font has some of its characters.
bool pdf_text(PDF *pdf, const char *text, PDFBox box, PDFTextStyle style);
void pdf_fill(PDF *pdf, PDFBox box, double grey);
/// The JPEG is embedded as it is, and must last until `pdf_close`.
void pdf_picture(PDF *pdf, const uint8_t *jpeg, size_t count, int width, int height, PDFBox box);
void pdf_next_page(PDF *pdf);
/// Hands over the rest of the file, and frees it. Returns NULL, or what went wrong.
const char *pdf_close(PDF *pdf);
