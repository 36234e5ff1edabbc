/* The neighbours that Linux has resolved, in every routing instance. */
#pragma once

#include "mgmtd/op/call.h"

bool show_arp(struct call *call, GError **error);
bool show_ipv6_neighbors(struct call *call, GError **error);
