#pragma once

#include <late_binding.h>
#include <libheif/heif.h>

#define HEIF_FUNCTIONS(F)                                                                                           \
    F(heif_init) F(heif_context_alloc) F(heif_context_free) F(heif_context_read_from_memory_without_copy)           \
    F(heif_context_get_number_of_top_level_images) F(heif_context_get_primary_image_handle)                         \
    F(heif_image_handle_release) F(heif_image_handle_get_width) F(heif_image_handle_get_height)                     \
    F(heif_image_handle_get_list_of_metadata_block_IDs) F(heif_image_handle_get_metadata_size)                      \
    F(heif_image_handle_get_metadata) F(heif_decoding_options_alloc) F(heif_decoding_options_free)                  \
    F(heif_decode_image) F(heif_image_release) F(heif_image_get_plane_readonly) F(heif_image_get_width)             \
    F(heif_image_get_height)

typedef struct {
    HEIF_FUNCTIONS(LATE_MEMBER)
} HeifLibrary;

/// Returns NULL, or what went wrong.
const char *codec_heif_bind(HeifLibrary *library);
