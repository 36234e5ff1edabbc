/* What chronyd says about the time. */
#pragma once

#include "schema/read.h"

/* Whether it follows a server. */
bool ntp_is_synchronized(const struct node *config);
