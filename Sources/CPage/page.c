#include "page.h"

#include <string.h>

static const unsigned char index_html[] = {
#embed "files/index.html"
};

static const unsigned char style_css[] = {
#embed "files/style.css"
};

static const unsigned char icon_svg[] = {
#embed "files/icon.svg"
};

static const unsigned char app_js[] = {
#embed "files/app.js"
};

static const unsigned char api_js[] = {
#embed "files/api.js"
};

static const unsigned char dom_js[] = {
#embed "files/dom.js"
};

static const unsigned char words_js[] = {
#embed "files/words.js"
};

static const unsigned char phrases_js[] = {
#embed "files/phrases.js"
};

static const unsigned char outbox_js[] = {
#embed "files/outbox.js"
};

static const unsigned char round_js[] = {
#embed "files/round.js"
};

static const unsigned char review_js[] = {
#embed "files/review.js"
};

static const unsigned char record_js[] = {
#embed "files/record.js"
};

static const unsigned char decisions_js[] = {
#embed "files/decisions.js"
};

static const unsigned char meters_js[] = {
#embed "files/meters.js"
};

static const unsigned char chart_js[] = {
#embed "files/chart.js"
};

static const unsigned char templates_js[] = {
#embed "files/templates.js"
};

static const unsigned char editor_js[] = {
#embed "files/editor.js"
};

static const unsigned char field_form_js[] = {
#embed "files/field-form.js"
};

static const unsigned char shapes_js[] = {
#embed "files/shapes.js"
};

static const unsigned char stage_js[] = {
#embed "files/stage.js"
};

static const unsigned char viewer_js[] = {
#embed "files/viewer.js"
};

#define FILE_NAMED(name, bytes) {name, {bytes, sizeof bytes}}

static const struct {
    const char *name;
    PageFile file;
} files[] = {
    FILE_NAMED("index.html", index_html),
    FILE_NAMED("style.css", style_css),
    FILE_NAMED("icon.svg", icon_svg),
    FILE_NAMED("app.js", app_js),
    FILE_NAMED("api.js", api_js),
    FILE_NAMED("dom.js", dom_js),
    FILE_NAMED("words.js", words_js),
    FILE_NAMED("phrases.js", phrases_js),
    FILE_NAMED("outbox.js", outbox_js),
    FILE_NAMED("round.js", round_js),
    FILE_NAMED("review.js", review_js),
    FILE_NAMED("record.js", record_js),
    FILE_NAMED("decisions.js", decisions_js),
    FILE_NAMED("meters.js", meters_js),
    FILE_NAMED("chart.js", chart_js),
    FILE_NAMED("templates.js", templates_js),
    FILE_NAMED("editor.js", editor_js),
    FILE_NAMED("field-form.js", field_form_js),
    FILE_NAMED("shapes.js", shapes_js),
    FILE_NAMED("stage.js", stage_js),
    FILE_NAMED("viewer.js", viewer_js),
};

PageFile page_file(const char *name) {
    for (size_t index = 0; index < sizeof files / sizeof *files; index++) {
        if (strcmp(files[index].name, name) == 0) return files[index].file;
    }
    return (PageFile){};
}
