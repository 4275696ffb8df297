#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct zone_rules zone_rules;

/// Reads the zone of this name from the system's tables. Null if it is not there, or damaged.
zone_rules *zone_load(const char *name);

void zone_free(zone_rules *rules);

/// Seconds east of UTC. It reads no file, and any thread may call it.
int zone_offset(const zone_rules *rules, int64_t instant);

#ifdef __cplusplus
}
#endif
