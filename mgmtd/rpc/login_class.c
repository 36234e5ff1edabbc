#include "mgmtd/rpc/login_class.h"

#include "common/accounts.h"

#define MAY(action) (1U << PERMIT_##action)

static const struct login_class classes[] = {
	{"unauthorized", 0},
	{"read-only", MAY(VIEW)},
	{"operator", MAY(VIEW) | MAY(NETWORK) | MAY(CLEAR) | MAY(TRACE)},
	{"super-user", ~0U},
};

const struct login_class *login_class_of(const struct node *config, const char *user)
{
	const struct node *account = node_entry(config, "system login user", user);
	const char *name = g_str_equal(user, "root")         ? "super-user"
	                   : g_str_equal(user, METRICS_USER) ? "read-only"
	                                                     : node_string(account, "class", "");

	for (size_t i = 0; i < G_N_ELEMENTS(classes); i++)
		if (g_str_equal(classes[i].name, name))
			return &classes[i];
	return &classes[0];
}
