#include "fwdd/ethernet/lldp.h"

#include "fwdd/ethernet/state.h"
#include "fwdd/port/virtual.h"

enum field {
	FIELD_END,
	FIELD_CHASSIS_ID,
	FIELD_PORT_ID,
	FIELD_TIME_TO_LIVE,
	FIELD_PORT_DESCRIPTION,
	FIELD_SYSTEM_NAME,
	FIELD_SYSTEM_DESCRIPTION,
	FIELD_CAPABILITIES,
	FIELD_COUNT,
};

#define FIELD_HEADER 2
#define LENGTH_BITS 9
#define LONGEST_TEXT 255

#define CHASSIS_ID_IS_MAC 4
#define PORT_ID_IS_MAC 3
#define PORT_ID_IS_NAME 5
#define CAPABLE_BRIDGE 0x04
#define CAPABLE_ROUTER 0x10

struct draft {
	unsigned size;
	uint8_t bytes[FIELD_COUNT * (FIELD_HEADER + 1 + LONGEST_TEXT)];
};

/* A `subtype` of 0 is none. */
static void put(struct draft *draft, enum field field, uint8_t subtype, const void *value,
                size_t size)
{
	size = RTE_MIN(size, (size_t)LONGEST_TEXT);
	store16(draft->bytes + draft->size, htons(field << LENGTH_BITS | (size + !!subtype)));
	draft->size += FIELD_HEADER;
	if (subtype)
		draft->bytes[draft->size++] = subtype;
	memcpy(draft->bytes + draft->size, value, size);
	draft->size += size;
}

static void put_text(struct draft *draft, enum field field, uint8_t subtype, const char *text)
{
	put(draft, field, subtype, text, strlen(text));
}

static void advertise(struct worker *worker, unsigned device)
{
	const struct ethernet_options *options = options_of(worker);
	const struct ethernet_port *port = options->by_slot[device];
	const char *name = worker->options.ports->port[device]->name;
	uint8_t capabilities[] = {0, CAPABLE_BRIDGE | CAPABLE_ROUTER, 0,
	                          (options->switched ? CAPABLE_BRIDGE : 0) | CAPABLE_ROUTER};
	struct draft draft = {0};

	put(&draft, FIELD_CHASSIS_ID, CHASSIS_ID_IS_MAC, chassis_mac(worker->options.ports),
	    RTE_ETHER_ADDR_LEN);
	put_text(&draft, FIELD_PORT_ID, PORT_ID_IS_NAME, name);
	put(&draft, FIELD_TIME_TO_LIVE, 0, &(uint16_t){htons(options->lldp.time_to_live)},
	    sizeof(uint16_t));
	put_text(&draft, FIELD_PORT_DESCRIPTION, 0,
	         port && port->description ? port->description : name);
	put_text(&draft, FIELD_SYSTEM_NAME, 0, options->lldp.system_name);
	put_text(&draft, FIELD_SYSTEM_DESCRIPTION, 0, "Savin");
	put(&draft, FIELD_CAPABILITIES, 0, capabilities, sizeof(capabilities));
	put_text(&draft, FIELD_END, 0, "");
	send_link_message(worker, device, GROUP_NEAREST_BRIDGE, RTE_ETHER_TYPE_LLDP, draft.bytes,
	                  draft.size);
}

void lldp_tick(struct worker *worker)
{
	struct ethernet *ethernet = ethernet_of(worker);
	bool committed = ethernet->generation != worker->snapshot->generation;

	for (unsigned device = 0; device < MAX_PORTS; device++) {
		struct lldp_port *port = &ethernet->lldp[device];

		if (!(options_of(worker)->in_lldp & ethernet->up & port_bit(device))) {
			*port = (struct lldp_port){0};
		} else if (committed || port->due <= worker->now_ms) {
			port->due =
				worker->now_ms + options_of(worker)->lldp.interval * MS_IN_SECOND;
			advertise(worker, device);
		}
	}
}

struct value {
	const uint8_t *bytes;
	unsigned size;
};

static bool split(const uint8_t *bytes, unsigned size, struct value values[FIELD_COUNT])
{
	while (size >= FIELD_HEADER && load16(bytes)) {
		unsigned field = bytes[0] >> 1, length = ntohs(load16(bytes)) % (1 << LENGTH_BITS);

		if (FIELD_HEADER + length > size)
			return false;
		if (field < FIELD_COUNT)
			values[field] = (struct value){bytes + FIELD_HEADER, length};
		bytes += FIELD_HEADER + length;
		size -= FIELD_HEADER + length;
	}
	return values[FIELD_CHASSIS_ID].size > 1 && values[FIELD_PORT_ID].size > 1 &&
	       values[FIELD_TIME_TO_LIVE].size >= sizeof(uint16_t);
}

static void read_text(char text[LLDP_TEXT_SIZE], struct value value)
{
	for (unsigned i = 0; i < value.size && i < LLDP_TEXT_SIZE - 1; i++)
		text[i] = g_ascii_isprint(value.bytes[i]) ? value.bytes[i] : '?';
}

static void read_id(char text[LLDP_TEXT_SIZE], struct value value, uint8_t mac_subtype)
{
	if (value.bytes[0] == mac_subtype && value.size == 1 + RTE_ETHER_ADDR_LEN)
		g_strlcpy(text, mac_text(value.bytes + 1).text, LLDP_TEXT_SIZE);
	else
		read_text(text, (struct value){value.bytes + 1, value.size - 1});
}

/* Its own entry, or else a free one. A newcomer never pushes another out. */
static struct lldp_neighbour *entry_for(struct lldp_port *port, const struct lldp_neighbour *heard,
                                        uint64_t now_ms)
{
	struct lldp_neighbour *vacant = NULL;

	for (unsigned i = 0; i < LLDP_NEIGHBOURS; i++) {
		struct lldp_neighbour *entry = &port->neighbours[i];

		if (entry->until <= now_ms)
			vacant = vacant ?: entry;
		else if (g_str_equal(entry->chassis_id, heard->chassis_id) &&
		         g_str_equal(entry->port_id, heard->port_id))
			return entry;
	}
	return vacant;
}

void lldp_receive(struct worker *worker, unsigned device, const uint8_t *bytes, unsigned size)
{
	struct lldp_port *port = &ethernet_of(worker)->lldp[device];
	struct value values[FIELD_COUNT] = {0};
	struct lldp_neighbour heard = {0};

	if (!(options_of(worker)->in_lldp & port_bit(device)) || !split(bytes, size, values))
		return;
	heard.until =
		worker->now_ms + ntohs(load16(values[FIELD_TIME_TO_LIVE].bytes)) * MS_IN_SECOND;
	read_id(heard.chassis_id, values[FIELD_CHASSIS_ID], CHASSIS_ID_IS_MAC);
	read_id(heard.port_id, values[FIELD_PORT_ID], PORT_ID_IS_MAC);
	read_text(heard.port_description, values[FIELD_PORT_DESCRIPTION]);
	read_text(heard.system_name, values[FIELD_SYSTEM_NAME]);

	struct lldp_neighbour *entry = entry_for(port, &heard, worker->now_ms);
	if (!entry)
		return;
	/* A newcomer need not wait a whole interval to hear of us. */
	if (entry->until <= worker->now_ms)
		port->due = 0;
	*entry = heard;
}
