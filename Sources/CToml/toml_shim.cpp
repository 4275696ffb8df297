#include "toml_shim.h"

#define TOML_HEADER_ONLY 1
#define TOML_EXCEPTIONS 0
// Some malformed documents trip the parser's assertions on the way to its error message.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include <cstring>
#include <sstream>

char *toml_to_json(const char *text, bool *is_valid) {
    toml::parse_result result = toml::parse(text);
    std::ostringstream output;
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
