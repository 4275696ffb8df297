#include "page.h"

#include <string.h>

static const unsigned char index_html[] = {
#embed "../../Page/index.html"
};

static const unsigned char style_css[] = {
#embed "../../Page/style.css"
};

static const unsigned char icon_svg[] = {
#embed "../../Page/icon.svg"
};

static const unsigned char app_js[] = {
#embed "../../Page/app.js"
};

static const unsigned char api_js[] = {
#embed "../../Page/api.js"
};

static const unsigned char dom_js[] = {
#embed "../../Page/dom.js"
};

static const unsigned char words_js[] = {
#embed "../../Page/words.js"
};

static const unsigned char phrases_js[] = {
#embed "../../Page/phrases.js"
};

static const unsigned char outbox_js[] = {
#embed "../../Page/outbox.js"
};

static const unsigned char round_js[] = {
#embed "../../Page/round.js"
};

static const unsigned char review_js[] = {
#embed "../../Page/review.js"
};

static const unsigned char record_js[] = {
#embed "../../Page/record.js"
};

static const unsigned char decisions_js[] = {
#embed "../../Page/decisions.js"
};

static const unsigned char meters_js[] = {
#embed "../../Page/meters.js"
};

static const unsigned char chart_js[] = {
#embed "../../Page/chart.js"
};

static const unsigned char templates_js[] = {
#embed "../../Page/templates.js"
};

static const unsigned char editor_js[] = {
#embed "../../Page/editor.js"
};

static const unsigned char field_form_js[] = {
#embed "../../Page/field-form.js"
};

static const unsigned char shapes_js[] = {
#embed "../../Page/shapes.js"
};

static const unsigned char stage_js[] = {
#embed "../../Page/stage.js"
};

static const unsigned char viewer_js[] = {
#embed "../../Page/viewer.js"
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
