/* Giving up root. */
#pragma once

#include "common/accounts.h"
#include "common/error.h"

#include <grp.h>
#include <unistd.h>

static inline bool become_nobody(GError **error)
{
	return (setgroups(0, NULL) == 0 && setgid(NOBODY) == 0 && setuid(NOBODY) == 0) ||
	       fail_errno(error, "cannot give up root");
}
