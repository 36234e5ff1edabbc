/* Moving bytes between descriptors, until the operator interrupts. */
#pragma once

#include "cli/terminal/terminal.h"

bool copy_bytes(struct terminal *terminal, int from, int to, GError **error);
