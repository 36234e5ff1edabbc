/* Login classes: what each user may run, see and change.
 *
 * A class is read anew for each call, so a commit reaches sessions that are open.
 * An allow pattern beats a deny pattern, and both beat the permissions. */
#pragma once

#include "mgmtd/login/permission.h"
#include "schema/rights.h"

#include <regex.h>

struct login_class {
	const char *name; /* lives as long as the configuration */
	permissions_t permissions;
	regex_t *allow_commands, *deny_commands; /* each of the four may be NULL */
	regex_t *allow_configuration, *deny_configuration;
	unsigned idle_minutes;    /* 0 for no limit */
	bool shows_alarms;        /* at login */
	const char *announcement; /* or NULL */
	bool heeds_carrier;       /* of a serial console */
	struct rights to_see, to_change;
};

/* Root is a super-user, and an account that `config` lacks is unauthorized. */
struct login_class *login_class_of(const struct node *config, const char *user);
void login_class_free(struct login_class *class);
typedef struct login_class login_class_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(login_class_t, login_class_free)

/* Reports each class that is unsound, and each user whose class is not defined. */
void login_classes_check(const struct node *config, struct report *report);

bool login_class_permits(const struct login_class *class, enum permission permission);

/* `spellings` are the ways to type one command, in full words. */
bool login_class_may_run(const struct login_class *class, const char *const *spellings,
                         enum permission permission);

/* NULL if the class may see, or change, every statement. */
const struct rights *login_class_to_see(const struct login_class *class);
const struct rights *login_class_to_change(const struct login_class *class);
