/* The types that are numbers underneath. Each function gives NULL for a word of another type. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool parse_uint(const char *word, uint64_t max, uint64_t *number);

char *canonical_uint(const char *word);
char *canonical_area(const char *word);
char *canonical_distinguisher(const char *word);
char *canonical_target(const char *word);

/* Junos keeps these as they were typed, by name or by number. */
char *canonical_port_range(const char *word);
char *canonical_protocol(const char *word);
char *canonical_as_number(const char *word);
char *numeric_port_range(const char *word);
char *numeric_protocol(const char *word);
char *numeric_as_number(const char *word);
