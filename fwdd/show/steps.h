/* A finished trial in the operator's words. */
#pragma once

#include "fwdd/explain/trial.h"

#include <jansson.h>

/* As <security-explanation>: a <step> for each decision, in the order in which
 * they were made and with the statement behind each, and then the <verdict>. */
json_t *trial_steps(const struct trial *trial);
