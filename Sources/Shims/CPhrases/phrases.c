#include "phrases.h"

#include "../embed.h"

#define FILES(F) \
    F(phrases_documents, "documents.json") \
    F(phrases_grammar, "grammar.json") \
    F(phrases_page, "page.json") \
    F(phrases_page_flats, "page-flats.json") \
    F(phrases_page_office, "page-office.json") \
    F(phrases_page_review, "page-review.json") \
    F(phrases_page_settlement, "page-settlement.json") \
    F(phrases_page_workshop, "page-workshop.json") \
    F(phrases_refusals_billing, "refusals-billing.json") \
    F(phrases_refusals_imports, "refusals-imports.json") \
    F(phrases_refusals_input, "refusals-input.json") \
    F(phrases_refusals_meters, "refusals-meters.json") \
    F(phrases_refusals_photos, "refusals-photos.json") \
    F(phrases_refusals_records, "refusals-records.json") \
    F(phrases_refusals_requests, "refusals-requests.json") \
    F(phrases_refusals_storage, "refusals-storage.json") \
    F(phrases_refusals_templates, "refusals-templates.json") \
    F(phrases_terminal, "terminal.json") \
    F(phrases_warnings, "warnings.json") \
    F(phrases_workbooks, "workbooks.json")

#define EMBED_FILE(symbol, name) EMBED(symbol, "Phrases/" name)
#define COUNT_FILE(symbol, name) +1
#define DESCRIBE_FILE(symbol, name) {EMBEDDED(symbol)},

FILES(EMBED_FILE)

size_t phrase_file_count(void) { return 0 FILES(COUNT_FILE); }

PhraseFile phrase_file(size_t index) { return (const PhraseFile[]){FILES(DESCRIBE_FILE)}[index]; }
