#include "fwdd/packet/drop.h"

static const struct {
	const char *name;
	const char *meaning;
} reasons[DROP_REASON_COUNT] = {[DROP_NONE] = {"none", "Not dropped"},
#define X(id, name, meaning) [DROP_##id] = {name, meaning},
                                DROP_REASONS(X)
#undef X
};

const char *drop_name(enum drop_reason reason)
{
	return reasons[reason].name;
}

const char *drop_meaning(enum drop_reason reason)
{
	return reasons[reason].meaning;
}
