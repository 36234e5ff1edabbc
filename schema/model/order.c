#include "schema/model/order.h"

#include "schema/type.h"

static size_t digits_at(const char *text)
{
	size_t count = 0;

	while (g_ascii_isdigit(text[count]))
		count++;
	return count;
}

static int natural_order(const char *a, const char *b)
{
	for (;;) {
		size_t digits = digits_at(a), other_digits = digits_at(b);
		if (digits && other_digits && digits != other_digits)
			return digits < other_digits ? -1 : 1;

		size_t length = digits && other_digits ? digits : 1;
		int order = memcmp(a, b, length);
		if (order || !*a)
			return order;
		a += length;
		b += length;
	}
}

/* Physical ports come first, by their place in the chassis whatever their speed. */
static int slot_order(const char *a, const char *b)
{
	const char *slot = strchr(a, '-'), *other_slot = strchr(b, '-');

	return slot && other_slot ? natural_order(slot, other_slot) : !slot - !other_slot;
}

int order_of_keys(const struct statement *statement, const char *const *a, const char *const *b)
{
	int order = 0;

	for (unsigned i = 0; !order && i < statement->argument_count; i++) {
		const struct type *type = statement->arguments[i].type;
		if (statement->hidden && type && g_str_equal(type->name, "port-name"))
			order = slot_order(a[i], b[i]);
		order = order ?: natural_order(a[i] ?: "", b[i] ?: "");
	}
	return order;
}
