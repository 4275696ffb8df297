#include "codecs.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>
#include <jerror.h>

// Cameras write about ten. Thousands of empty scans would keep the decoder busy for minutes.
enum { maximum_scans = 100 };

// By the number of channels.
static const J_COLOR_SPACE spaces[] = {[1] = JCS_GRAYSCALE, [3] = JCS_RGB, [4] = JCS_CMYK};

typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    char *message;
} error_context;

static void fail(j_common_ptr decoder) {
    error_context *context = (error_context *)decoder->err;
    decoder->err->format_message(decoder, context->message);
    longjmp(context->escape, 1);
}

// libjpeg only warns of lost pixels and paints over them, which could change a digit.
static void fail_on_lost_pixels(j_common_ptr decoder, int level) {
    int code = decoder->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
                      code == JWRN_MUST_RESYNC)) {
        fail(decoder);
    }
}

static void limit_scans(j_common_ptr decoder) {
    if (((j_decompress_ptr)decoder)->input_scan_number > maximum_scans) {
        error_context *context = (error_context *)decoder->err;
        snprintf(context->message, codec_message_size, "more than %d scans", maximum_scans);
        longjmp(context->escape, 1);
    }
}

bool codec_jpeg_decode(const uint8_t *bytes, size_t count, int reduction, int channels, uint8_t *pixels, size_t size,
                       char *message) {
    struct jpeg_decompress_struct decoder = {0};
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    error_context context = {.message = message};
    decoder.err = jpeg_std_error(&context.manager);
    context.manager.error_exit = fail;
    context.manager.emit_message = fail_on_lost_pixels;
    if (setjmp(context.escape)) {
        jpeg_destroy_decompress(&decoder);
        return false;
    }
    jpeg_create_decompress(&decoder);
    decoder.progress = &progress;
    jpeg_mem_src(&decoder, bytes, count);
    jpeg_read_header(&decoder, TRUE);
    decoder.out_color_space = spaces[channels];
    decoder.scale_num = 1;
    decoder.scale_denom = reduction;
    jpeg_start_decompress(&decoder);
    size_t stride = (size_t)decoder.output_width * decoder.output_components;
    if (stride * decoder.output_height != size) ERREXIT(&decoder, JERR_BUFFER_SIZE);
    while (decoder.output_scanline < decoder.output_height) {
        JSAMPROW row = pixels + stride * decoder.output_scanline;
        jpeg_read_scanlines(&decoder, &row, 1);
    }
    jpeg_destroy_decompress(&decoder);
    return true;
}

uint8_t *codec_jpeg_encode(const uint8_t *pixels, int width, int height, int channels, size_t *count) {
    struct jpeg_compress_struct encoder = {0};
    char message[codec_message_size];
    error_context context = {.message = message};
    encoder.err = jpeg_std_error(&context.manager);
    context.manager.error_exit = fail;
    if (setjmp(context.escape)) {
        jpeg_destroy_compress(&encoder);
        return NULL;
    }
    uint8_t *bytes = NULL;
    unsigned long length = 0;
    jpeg_create_compress(&encoder);
    jpeg_mem_dest(&encoder, &bytes, &length);
    encoder.image_width = width;
    encoder.image_height = height;
    encoder.input_components = channels;
    encoder.in_color_space = channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, 88, TRUE);
    jpeg_start_compress(&encoder, TRUE);
    while (encoder.next_scanline < encoder.image_height) {
        JSAMPROW row = (JSAMPROW)pixels + (size_t)width * channels * encoder.next_scanline;
        jpeg_write_scanlines(&encoder, &row, 1);
    }
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
    *count = length;
    return bytes;
}
