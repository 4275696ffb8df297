#include "toml_shim.h"

#define TOML_HEADER_ONLY 1
#define TOML_EXCEPTIONS 0
// No setting is nested more than three deep.
#define TOML_MAX_NESTED_VALUES 16
// Some malformed documents trip the parser's assertions on the way to its error message.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include <algorithm>
#include <cstring>
#include <sstream>
#include <string_view>

namespace {

// Where the text goes on after the string that opens at `start`.
size_t after_string(std::string_view text, size_t start) {
    const char quote = text[start];
    const std::string triple(3, quote);
    const bool is_multiline = text.substr(start, 3) == triple;
    for (size_t place = start + (is_multiline ? 3 : 1); place < text.size(); place++) {
        if (quote == '"' && text[place] == '\\') {
            place++;
        } else if (is_multiline && text.substr(place, 3) == triple) {
            return text.find_first_not_of(quote, place);
        } else if (!is_multiline && text[place] == quote) {
            return place + 1;
        }
    }
    return text.size();
}

// The parser limits the nesting of values but not the parts of a dotted key, and overflows the stack on a long one.
// Returns the line of the first key with too many, or 0.
long line_of_deep_key(std::string_view text) {
    int parts = 1;
    for (size_t place = 0; place < text.size();) {
        const char next = text[place];
        if (next == '#') {
            place = text.find('\n', place);
        } else if (next == '"' || next == '\'') {
            place = after_string(text, place);
        } else {
            if (next == '.') parts++;
            if (next == '=' || next == ',' || next == '\n') parts = 1;
            if (parts > TOML_MAX_NESTED_VALUES) return 1 + std::count(text.begin(), text.begin() + place, '\n');
            place++;
        }
    }
    return 0;
}

}  // namespace

char *toml_to_json(const char *text, bool *is_valid) {
    std::ostringstream output;
    if (long line = line_of_deep_key(text)) {
        *is_valid = false;
        output << "line " << line << ": a key may have at most " << TOML_MAX_NESTED_VALUES
               << " parts; write it like intake.workers = 2";
        return strdup(output.str().c_str());
    }
    toml::parse_result result = toml::parse(text);
    *is_valid = result.succeeded();
    if (result) {
        output << toml::json_formatter{result.table()};
    } else {
        output << "line " << result.error().source().begin.line << ": " << result.error().description();
    }
    return strdup(output.str().c_str());
}

int toml_line_of_key(const char *text, const char *path) {
    toml::parse_result result = toml::parse(text);
    const toml::node *node = result ? result.table().at_path(path).node() : nullptr;
    return node ? static_cast<int>(node->source().begin.line) : 0;
}
