#include "page.h"

#include "../embed.h"

#define FILES(F) \
    F(access_js, "access.js") \
    F(accounts_js, "accounts.js") \
    F(api_js, "api.js") \
    F(app_js, "app.js") \
    F(app_webmanifest, "app.webmanifest") \
    F(billing_js, "billing.js") \
    F(chart_js, "chart.js") \
    F(closing_js, "closing.js") \
    F(costs_js, "costs.js") \
    F(decisions_js, "decisions.js") \
    F(dialog_js, "dialog.js") \
    F(dom_js, "dom.js") \
    F(downloads_js, "downloads.js") \
    F(editor_js, "editor.js") \
    F(conditions_js, "conditions.js") \
    F(field_form_js, "field-form.js") \
    F(flats_js, "flats.js") \
    F(icon_png, "icon.png") \
    F(icon_svg, "icon.svg") \
    F(icons_js, "icons.js") \
    F(import_js, "import.js") \
    F(index_html, "index.html") \
    F(long_list_js, "long-list.js") \
    F(mail_js, "mail.js") \
    F(meter_forms_js, "meter-forms.js") \
    F(meter_js, "meter.js") \
    F(meters_js, "meters.js") \
    F(moves_js, "moves.js") \
    F(outbox_js, "outbox.js") \
    F(outcome_js, "outcome.js") \
    F(overview_js, "overview.js") \
    F(payments_js, "payments.js") \
    F(quality_js, "quality.js") \
    F(answers_js, "answers.js") \
    F(record_js, "record.js") \
    F(review_js, "review.js") \
    F(round_js, "round.js") \
    F(shapes_js, "shapes.js") \
    F(shifts_js, "shifts.js") \
    F(stage_js, "stage.js") \
    F(stop_js, "stop.js") \
    F(store_js, "store.js") \
    F(style_css, "style.css") \
    F(tariffs_js, "tariffs.js") \
    F(templates_js, "templates.js") \
    F(tenant_js, "tenant.js") \
    F(upgrade_js, "upgrade.js") \
    F(viewer_js, "viewer.js") \
    F(visits_js, "visits.js") \
    F(words_js, "words.js") \
    F(worker_js, "worker.js")

#define EMBED_FILE(symbol, name) EMBED(symbol, "Page/" name)
#define COUNT_FILE(symbol, name) +1
#define DESCRIBE_FILE(symbol, name) {name, EMBEDDED(symbol)},

FILES(EMBED_FILE)

size_t page_file_count(void) { return 0 FILES(COUNT_FILE); }

PageFile page_file(size_t index) { return (const PageFile[]){FILES(DESCRIBE_FILE)}[index]; }
