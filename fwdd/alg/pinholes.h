/* The flows that control sessions have announced, and that have yet to begin.
 *
 * Such a flow may steer to any worker, so this table is shared. It takes no lock.
 * A pinhole admits one flow, from any source port, until its time is up. */
#pragma once

#include "fwdd/flow/session.h"
#include "fwdd/packet/hash.h"

#define PINHOLE_SECONDS 60

struct pinholes;

struct pinhole {
	struct session control; /* a copy, as it was */
	struct flow_key key;    /* as the flow will arrive, but for its source port */
	uint16_t port;          /* the destination port with which it leaves, in network order */
	enum direction along;   /* the wing of `control` that goes the same way */
	enum alg alg;
	uint32_t ends_at;
};

struct pinholes *pinholes_new(void);
void pinholes_free(struct pinholes *pinholes);

/* Returns false if another has the same key, or there is no room. */
bool pinhole_add(struct pinholes *pinholes, const struct hash_secret *secret,
                 const struct pinhole *pinhole, uint32_t now);

/* Removes the pinhole that admits `key`, and returns whether there was one. */
bool pinhole_take(struct pinholes *pinholes, const struct hash_secret *secret,
                  const struct flow_key *key, uint32_t now, struct pinhole *taken);
