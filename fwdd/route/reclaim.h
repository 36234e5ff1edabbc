/* Freeing what workers may still be reading, without waiting for them. */
#pragma once

#include <glib.h>

struct reclaimer;
struct rte_rcu_qsbr;

/* With no `readers`, nothing is read during a change. */
struct reclaimer *reclaimer_new(struct rte_rcu_qsbr *readers);
/* No reader may be left. */
void reclaimer_free(struct reclaimer *reclaimer);

/* `memory` must already be out of reach of any new lookup. */
void reclaim_later(struct reclaimer *reclaimer, void *memory, GDestroyNotify destroy);

/* Destroys whatever every worker has since let go of. */
void reclaim(struct reclaimer *reclaimer);
