/* Once in each boot, before the router starts: from the machine to the options of `savin start`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Writes those options to BOOT_DIR/options, and what it found to HARDWARE_FILE. */
bool prepare_machine(GError **error);
