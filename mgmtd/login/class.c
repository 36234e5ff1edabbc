#include "mgmtd/login/class.h"

#include "common/accounts.h"
#include "common/process.h"

static const struct built_in {
	const char *name;
	permissions_t permissions;
} built_in[] = {
	{"unauthorized", 0},
	{"read-only", MAY(VIEW) | MAY(VIEW_CONFIGURATION)},
	{"operator",
         MAY(VIEW) | MAY(VIEW_CONFIGURATION) | MAY(NETWORK) | MAY(CLEAR) | MAY(TRACE) | MAY(RESET)},
	{"super-user", MAY(SOME_CONFIGURATION) - 1},
	{"superuser", MAY(SOME_CONFIGURATION) - 1},
};

static const struct built_in *find_built_in(const char *name)
{
	for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++)
		if (g_str_equal(built_in[i].name, name))
			return &built_in[i];
	return NULL;
}

/* Only from the start, or a name that the user chooses could satisfy it. */
static bool allows(const regex_t *pattern, const char *text)
{
	regmatch_t match;

	return pattern && regexec(pattern, text, 1, &match, 0) == 0 && match.rm_so == 0;
}

/* Each run of leading words is tried, so that "^system login$" covers all below it too. */
static bool denies(const regex_t *pattern, const char *text)
{
	for (const char *end = text; pattern && *end;) {
		end = strchrnul(end + 1, ' ');
		if (regexec(pattern, text, 1, &(regmatch_t){0, end - text}, REG_STARTEND) !=
		    REG_NOMATCH)
			return true;
	}
	return false;
}

static bool has(const struct login_class *class, enum permission permission)
{
	return class->permissions & UINT64_C(1) << permission;
}

static bool has_all(const struct login_class *class, permissions_t permissions)
{
	return (class->permissions & permissions) == permissions;
}

static bool may_see(const char *path, bool secret G_GNUC_UNUSED, const void *context)
{
	const struct login_class *class = context;

	return allows(class->allow_configuration, path) ||
	       ((has(class, PERMIT_VIEW_CONFIGURATION) || has(class, permission_to_see(path))) &&
	        !denies(class->deny_configuration, path));
}

static bool may_change(const char *path, bool secret, const void *context)
{
	const struct login_class *class = context;

	return allows(class->allow_configuration, path) ||
	       (has(class, permission_to_change(permission_to_see(path))) &&
	        (!secret || has(class, PERMIT_SECRET_CONTROL)) &&
	        !denies(class->deny_configuration, path));
}

static regex_t *read_pattern(const struct node *class, const char *name, struct report *report)
{
	const struct node *leaf = node_get(class, name);
	regex_t pattern;
	char reason[100];

	if (!leaf)
		return NULL;
	int code = regcomp(&pattern, node_value(leaf), REG_EXTENDED | REG_ICASE);
	if (!code)
		return g_memdup2(&pattern, sizeof pattern);
	regerror(code, &pattern, reason, sizeof reason);
	report_error(report, leaf, "this is not a regular expression: %s", reason);
	return NULL;
}

static struct login_class *read_class(const struct node *config, const char *name,
                                      struct report *report)
{
	const struct node *node = node_entry(config, "system login class", name);
	const struct built_in *fixed = find_built_in(name);
	struct login_class *class = g_new(struct login_class, 1);

	*class = (struct login_class){
		.name = name,
		.permissions = fixed ? fixed->permissions : 0,
		.allow_commands = read_pattern(node, "allow-commands", report),
		.deny_commands = read_pattern(node, "deny-commands", report),
		.allow_configuration = read_pattern(node, "allow-configuration", report),
		.deny_configuration = read_pattern(node, "deny-configuration", report),
		.idle_minutes = node_uint(node, "idle-timeout",
	                                  node_uint(config, "system login idle-timeout", 0)),
		.shows_alarms = node_has(node, "login-alarms"),
		.announcement = node_string(config, "system login announcement", NULL),
		.heeds_carrier = node_has(config, "system ports console log-out-on-disconnect"),
		.to_see = {may_see, class},
		.to_change = {may_change, class},
	};
	node_foreach(word, node, "permissions")
		class->permissions |= permissions_named(node_value(word));
	return class;
}

static const char *class_name(const struct node *config, const char *user)
{
	if (g_str_equal(user, "root"))
		return "super-user";
	if (g_str_equal(user, METRICS_USER))
		return "read-only";
	return node_string(node_entry(config, "system login user", user), "class", "unauthorized");
}

struct login_class *login_class_of(const struct node *config, const char *user)
{
	g_autoptr(report_t) unheard = report_new();

	return read_class(config, class_name(config, user), unheard);
}

static void free_pattern(regex_t *pattern)
{
	if (pattern)
		regfree(pattern);
	g_free(pattern);
}

void login_class_free(struct login_class *class)
{
	free_pattern(class->allow_commands);
	free_pattern(class->deny_commands);
	free_pattern(class->allow_configuration);
	free_pattern(class->deny_configuration);
	g_free(class);
}

void login_classes_check(const struct node *config, struct report *report)
{
	node_foreach(class, config, "system login class") {
		if (find_built_in(node_value(class)))
			report_error(report, class, "'%s' is built in; choose another name",
			             node_value(class));
		login_class_free(read_class(config, node_value(class), report));
	}
	node_foreach(user, config, "system login user") {
		const struct node *class = node_get(user, "class");

		if (class && !find_built_in(node_value(class)) &&
		    !node_entry(config, "system login class", node_value(class)))
			report_error(report, class,
			             "'%s' is not defined; add it under [edit system login class]",
			             node_value(class));
	}
}

static bool patterns_pass(const struct login_class *class, const char *const *spellings,
                          bool permitted)
{
	for (; *spellings; spellings++) {
		if (allows(class->allow_commands, *spellings))
			return true;
		permitted &= !denies(class->deny_commands, *spellings);
	}
	return permitted;
}

/* A client can edit without entering configuration mode, so editing takes the right to enter it. */
static bool may_configure(const struct login_class *class)
{
	bool permitted = has(class, PERMIT_CONFIGURE);

	return patterns_pass(class, ARGV("configure"), permitted) ||
	       patterns_pass(class, ARGV("configure private"), permitted) ||
	       patterns_pass(class, ARGV("configure exclusive"), permitted);
}

bool login_class_permits(const struct login_class *class, enum permission permission)
{
	switch (permission) {
	case PERMIT_SESSION:
		return true;
	case PERMIT_CONFIGURE:
		return may_configure(class);
	case PERMIT_SOME_CONFIGURATION:
		return class->permissions & (SEE_ALL | MAY(VIEW_CONFIGURATION)) ||
		       class->allow_configuration || may_configure(class);
	default:
		return has(class, permission);
	}
}

bool login_class_may_run(const struct login_class *class, const char *const *spellings,
                         enum permission permission)
{
	bool enters_mode = g_str_has_prefix(spellings[0], "configure");

	if (permission == PERMIT_CONFIGURE && !may_configure(class))
		return false;
	return patterns_pass(class, spellings,
	                     enters_mode ? has(class, permission)
	                                 : login_class_permits(class, permission));
}

const struct rights *login_class_to_see(const struct login_class *class)
{
	bool all = has(class, PERMIT_VIEW_CONFIGURATION) || has_all(class, SEE_ALL);

	return all && !class->deny_configuration ? NULL : &class->to_see;
}

const struct rights *login_class_to_change(const struct login_class *class)
{
	bool all = has_all(class, CHANGE_ALL | MAY(SECRET_CONTROL));

	return all && !class->deny_configuration ? NULL : &class->to_change;
}
