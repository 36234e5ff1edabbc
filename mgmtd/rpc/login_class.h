/* What each user may do. */
#pragma once

#include "mgmtd/op/call.h"

struct login_class {
	const char *name;
	unsigned permissions; /* a bit for each enum permission */
};

/* Root is a super-user, and an account that `config` lacks is unauthorized. */
const struct login_class *login_class_of(const struct node *config, const char *user);

static inline bool login_class_permits(const struct login_class *class, enum permission permission)
{
	return permission == PERMIT_SESSION || class->permissions & 1U << permission;
}
