/* The report for programs. */
#ifndef CLI_EXPLAIN_JSON_H
#define CLI_EXPLAIN_JSON_H

#include "options/target.h"
#include "placement.h"

#include <jansson.h>

enum { JSON_SCHEMA = 1 };

/* Each of these takes over `value`, and ends the command if memory has run out. */
void put(json_t *object, const char *key, json_t *value);
void append(json_t *array, json_t *value);

/* Text that is not UTF-8, as a path may be, has U+FFFD for each stray byte. */
json_t *text_json(const char *text);
json_t *texts_json(const GPtrArray *texts);

json_t *number_json(uint64_t number);

/* Adds `target`, `compiler` and what else describes the target. */
void put_target(json_t *object, const struct target_options *options, const ccs_target *target,
                const struct declarations *declarations);

/* An object with the function's name, call and position. */
json_t *identity_json(const struct c_function *function);

json_t *value_json(const struct placed_value *value);
json_t *function_json(const struct placement *placement);

/* Prints the members of `head`, then "functions" with one entry to a line, so that memory does not
 * grow with the report, then the members of `tail` unless it is NULL. These take over the JSON too.
 */
void begin_report(json_t *head);
void print_entry(json_t *entry, bool is_first);
void end_report(json_t *tail);

#endif
