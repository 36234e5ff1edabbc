/* `security screen`. */
#include "fwdd/compile/compiler.h"

static void read_check(struct screen *screen, enum screen_check check, const struct node *option)
{
	const struct screen_check_info *info = &screen_checks[check];
	const struct node *node = node_get(option, info->statement);

	if (!node)
		return;
	screen->limits[check] =
		info->threshold ? node_uint(option, info->threshold, info->usual) : 1;
}

void compile_screens(struct compiler *compiler)
{
	PLAN_RESERVE(compiler->plan, compiler->snapshot->screens,
	             count_entries(node_get(compiler->config, "security screen"), "ids-option"));
	node_foreach(option, compiler->config, "security screen ids-option") {
		struct screen *screen = LIST_ADD(compiler->snapshot->screens);

		PLAN_TEXT(compiler->plan, screen->name, node_value(option));
		screen->alarm_without_drop = node_has(option, "alarm-without-drop");
		for (enum screen_check check = 0; check < SCREEN_CHECKS; check++)
			read_check(screen, check, option);
		g_hash_table_insert(compiler->screens, (char *)screen->name, screen);
	}
}
