#include "page.h"

static const unsigned char access_js[] = {
#embed "../../Page/access.js"
};

static const unsigned char accounts_js[] = {
#embed "../../Page/accounts.js"
};

static const unsigned char api_js[] = {
#embed "../../Page/api.js"
};

static const unsigned char app_js[] = {
#embed "../../Page/app.js"
};

static const unsigned char app_webmanifest[] = {
#embed "../../Page/app.webmanifest"
};

static const unsigned char billing_js[] = {
#embed "../../Page/billing.js"
};

static const unsigned char chart_js[] = {
#embed "../../Page/chart.js"
};

static const unsigned char decisions_js[] = {
#embed "../../Page/decisions.js"
};

static const unsigned char dialog_js[] = {
#embed "../../Page/dialog.js"
};

static const unsigned char dom_js[] = {
#embed "../../Page/dom.js"
};

static const unsigned char downloads_js[] = {
#embed "../../Page/downloads.js"
};

static const unsigned char editor_js[] = {
#embed "../../Page/editor.js"
};

static const unsigned char field_form_js[] = {
#embed "../../Page/field-form.js"
};

static const unsigned char icon_png[] = {
#embed "../../Page/icon.png"
};

static const unsigned char icon_svg[] = {
#embed "../../Page/icon.svg"
};

static const unsigned char icons_js[] = {
#embed "../../Page/icons.js"
};

static const unsigned char import_js[] = {
#embed "../../Page/import.js"
};

static const unsigned char index_html[] = {
#embed "../../Page/index.html"
};

static const unsigned char long_list_js[] = {
#embed "../../Page/long-list.js"
};

static const unsigned char meter_forms_js[] = {
#embed "../../Page/meter-forms.js"
};

static const unsigned char meter_js[] = {
#embed "../../Page/meter.js"
};

static const unsigned char meters_js[] = {
#embed "../../Page/meters.js"
};

static const unsigned char outbox_js[] = {
#embed "../../Page/outbox.js"
};

static const unsigned char outcome_js[] = {
#embed "../../Page/outcome.js"
};

static const unsigned char overview_js[] = {
#embed "../../Page/overview.js"
};

static const unsigned char phrases_office_js[] = {
#embed "../../Page/phrases-office.js"
};

static const unsigned char phrases_js[] = {
#embed "../../Page/phrases.js"
};

static const unsigned char record_js[] = {
#embed "../../Page/record.js"
};

static const unsigned char review_js[] = {
#embed "../../Page/review.js"
};

static const unsigned char round_js[] = {
#embed "../../Page/round.js"
};

static const unsigned char shapes_js[] = {
#embed "../../Page/shapes.js"
};

static const unsigned char stage_js[] = {
#embed "../../Page/stage.js"
};

static const unsigned char stop_js[] = {
#embed "../../Page/stop.js"
};

static const unsigned char store_js[] = {
#embed "../../Page/store.js"
};

static const unsigned char style_css[] = {
#embed "../../Page/style.css"
};

static const unsigned char tariffs_js[] = {
#embed "../../Page/tariffs.js"
};

static const unsigned char templates_js[] = {
#embed "../../Page/templates.js"
};

static const unsigned char tenant_js[] = {
#embed "../../Page/tenant.js"
};

static const unsigned char upgrade_js[] = {
#embed "../../Page/upgrade.js"
};

static const unsigned char viewer_js[] = {
#embed "../../Page/viewer.js"
};

static const unsigned char visits_js[] = {
#embed "../../Page/visits.js"
};

static const unsigned char words_js[] = {
#embed "../../Page/words.js"
};

static const unsigned char worker_js[] = {
#embed "../../Page/worker.js"
};

#define FILE_NAMED(name, bytes) {name, bytes, sizeof bytes}

static const PageFile files[] = {
    FILE_NAMED("access.js", access_js),
    FILE_NAMED("accounts.js", accounts_js),
    FILE_NAMED("api.js", api_js),
    FILE_NAMED("app.js", app_js),
    FILE_NAMED("app.webmanifest", app_webmanifest),
    FILE_NAMED("billing.js", billing_js),
    FILE_NAMED("chart.js", chart_js),
    FILE_NAMED("decisions.js", decisions_js),
    FILE_NAMED("dialog.js", dialog_js),
    FILE_NAMED("dom.js", dom_js),
    FILE_NAMED("downloads.js", downloads_js),
    FILE_NAMED("editor.js", editor_js),
    FILE_NAMED("field-form.js", field_form_js),
    FILE_NAMED("icon.png", icon_png),
    FILE_NAMED("icon.svg", icon_svg),
    FILE_NAMED("icons.js", icons_js),
    FILE_NAMED("import.js", import_js),
    FILE_NAMED("index.html", index_html),
    FILE_NAMED("long-list.js", long_list_js),
    FILE_NAMED("meter-forms.js", meter_forms_js),
    FILE_NAMED("meter.js", meter_js),
    FILE_NAMED("meters.js", meters_js),
    FILE_NAMED("outbox.js", outbox_js),
    FILE_NAMED("outcome.js", outcome_js),
    FILE_NAMED("overview.js", overview_js),
    FILE_NAMED("phrases-office.js", phrases_office_js),
    FILE_NAMED("phrases.js", phrases_js),
    FILE_NAMED("record.js", record_js),
    FILE_NAMED("review.js", review_js),
    FILE_NAMED("round.js", round_js),
    FILE_NAMED("shapes.js", shapes_js),
    FILE_NAMED("stage.js", stage_js),
    FILE_NAMED("stop.js", stop_js),
    FILE_NAMED("store.js", store_js),
    FILE_NAMED("style.css", style_css),
    FILE_NAMED("tariffs.js", tariffs_js),
    FILE_NAMED("templates.js", templates_js),
    FILE_NAMED("tenant.js", tenant_js),
    FILE_NAMED("upgrade.js", upgrade_js),
    FILE_NAMED("viewer.js", viewer_js),
    FILE_NAMED("visits.js", visits_js),
    FILE_NAMED("words.js", words_js),
    FILE_NAMED("worker.js", worker_js),
};

size_t page_file_count(void) { return sizeof files / sizeof *files; }

PageFile page_file(size_t index) { return files[index]; }
