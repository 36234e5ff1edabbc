/* Carrying out one order. */
#pragma once

#include "tests/bench/traffic/harness.h"

/* Returns what was sent and what came back, as savin_bench/generator.py reads it. */
json_t *run_order(struct harness *harness, const struct order *order);
