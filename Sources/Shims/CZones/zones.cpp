#include "zones.h"

#include <cctz/time_zone.h>

struct zone_rules {
    cctz::time_zone zone;
};

zone_rules *zone_load(const char *name) try {
    cctz::time_zone zone;
    return cctz::load_time_zone(name, &zone) ? new zone_rules{zone} : nullptr;
} catch (const std::exception &) {
    return nullptr;
}

void zone_free(zone_rules *rules) { delete rules; }

int zone_offset(const zone_rules *rules, int64_t instant) {
    return rules->zone.lookup(cctz::time_point<cctz::seconds>(cctz::seconds(instant))).offset;
}
