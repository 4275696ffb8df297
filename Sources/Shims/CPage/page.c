#include "page.h"

#include "../embed.h"

#define FILES(F) \
    F(app_js, "app.js") \
    F(app_webmanifest, "app.webmanifest") \
    F(icon_png, "icon.png") \
    F(icon_svg, "icon.svg") \
    F(index_html, "index.html") \
    F(style_css, "style.css") \
    F(worker_js, "worker.js") \
    F(billing_accounts_js, "billing/accounts.js") \
    F(billing_billing_js, "billing/billing.js") \
    F(billing_closing_js, "billing/closing.js") \
    F(billing_costs_js, "billing/costs.js") \
    F(billing_mail_js, "billing/mail.js") \
    F(billing_payments_js, "billing/payments.js") \
    F(billing_tariffs_js, "billing/tariffs.js") \
    F(common_api_js, "common/api.js") \
    F(common_dialog_js, "common/dialog.js") \
    F(common_dom_js, "common/dom.js") \
    F(common_downloads_js, "common/downloads.js") \
    F(common_icons_js, "common/icons.js") \
    F(common_long_list_js, "common/long-list.js") \
    F(common_words_js, "common/words.js") \
    F(meters_chart_js, "meters/chart.js") \
    F(meters_flats_js, "meters/flats.js") \
    F(meters_import_js, "meters/import.js") \
    F(meters_meter_forms_js, "meters/meter-forms.js") \
    F(meters_meter_js, "meters/meter.js") \
    F(meters_meters_js, "meters/meters.js") \
    F(meters_moves_js, "meters/moves.js") \
    F(meters_shifts_js, "meters/shifts.js") \
    F(offline_outbox_js, "offline/outbox.js") \
    F(offline_store_js, "offline/store.js") \
    F(offline_upgrade_js, "offline/upgrade.js") \
    F(overview_access_js, "overview/access.js") \
    F(overview_overview_js, "overview/overview.js") \
    F(overview_quality_js, "overview/quality.js") \
    F(review_answers_js, "review/answers.js") \
    F(review_decisions_js, "review/decisions.js") \
    F(review_record_js, "review/record.js") \
    F(review_review_js, "review/review.js") \
    F(round_outcome_js, "round/outcome.js") \
    F(round_round_js, "round/round.js") \
    F(round_stop_js, "round/stop.js") \
    F(round_tenant_js, "round/tenant.js") \
    F(round_visits_js, "round/visits.js") \
    F(templates_conditions_js, "templates/conditions.js") \
    F(templates_editor_js, "templates/editor.js") \
    F(templates_field_form_js, "templates/field-form.js") \
    F(templates_shapes_js, "templates/shapes.js") \
    F(templates_stage_js, "templates/stage.js") \
    F(templates_templates_js, "templates/templates.js") \
    F(templates_viewer_js, "templates/viewer.js")

#define EMBED_FILE(symbol, name) EMBED(symbol, "Page/" name)
#define COUNT_FILE(symbol, name) +1
#define DESCRIBE_FILE(symbol, name) {name, EMBEDDED(symbol)},

FILES(EMBED_FILE)

size_t page_file_count(void) { return 0 FILES(COUNT_FILE); }

PageFile page_file(size_t index) { return (const PageFile[]){FILES(DESCRIBE_FILE)}[index]; }
