#include "fwdd/show/words.h"

#include <glib.h>

static struct words G_GNUC_PRINTF(1, 2) words_printf(const char *format, ...)
{
	struct words words;
	va_list arguments;

	va_start(arguments, format);
	g_vsnprintf(words.text, sizeof(words.text), format, arguments);
	va_end(arguments);
	return words;
}

struct words protocol_words(uint8_t protocol)
{
	static const char *const names[UINT8_MAX + 1] = {
		[1] = "icmp",  [2] = "igmp",  [4] = "ipip",   [6] = "tcp",    [17] = "udp",
		[46] = "rsvp", [47] = "gre",  [50] = "esp",   [51] = "ah",    [58] = "icmp6",
		[89] = "ospf", [103] = "pim", [112] = "vrrp", [132] = "sctp",
	};
	return names[protocol] ? words_printf("%s", names[protocol]) : words_printf("%u", protocol);
}

struct words number_words(int family, ip_number number)
{
	uint8_t bytes[sizeof(number)];

	ip_number_store(family, number, bytes);
	return words_printf("%s", ip_address_text(family, bytes).text);
}

struct words range_words(const struct address_range *range)
{
	ip_number host_mask = range->last - range->first;
	unsigned length = ip_size(range->family) * CHAR_BIT;

	if (host_mask & (host_mask + 1) || range->first & host_mask)
		return words_printf("%s-%s", number_words(range->family, range->first).text,
		                    number_words(range->family, range->last).text);
	for (; host_mask; host_mask >>= 1)
		length--;
	return words_printf("%s/%u", number_words(range->family, range->first).text, length);
}

struct words wildcard_words(const struct address_wildcard *wildcard)
{
	return words_printf("%s/%s", number_words(AF_INET, wildcard->bits).text,
	                    number_words(AF_INET, wildcard->mask).text);
}

struct words ports_words(struct port_range ports)
{
	return words_printf("%u-%u", ports.first, ports.last);
}

const char *action_word(enum policy_action action)
{
	static const char *const words[] = {
		[POLICY_DENY] = "deny",
		[POLICY_REJECT] = "reject",
		[POLICY_PERMIT] = "permit",
	};
	return words[action];
}

const char *instance_word(const struct snapshot *snapshot, const struct instance *instance)
{
	return instance == snapshot->instances.items ? "default" : instance->name;
}
