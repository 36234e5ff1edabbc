/* Comes before any header of FRR's. Those all need zebra.h, and they define words
 * that the headers of GLib and Linux must see undefined. */
#pragma once

// clang-format off
#include <glib.h>
#include <zebra.h>
#include <linux/rtnetlink.h>
// clang-format on
