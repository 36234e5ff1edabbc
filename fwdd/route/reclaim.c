#include "fwdd/route/reclaim.h"

#include <rte_rcu_qsbr.h>

struct retired {
	void *memory;
	GDestroyNotify destroy;
};

struct reclaimer {
	struct rte_rcu_qsbr *readers;
	GArray *gathering; /* of struct retired */
	GArray *waiting;   /* for the readers to pass `token` */
	uint64_t token;
};

static void destroy_retired(void *element)
{
	struct retired *retired = element;

	retired->destroy(retired->memory);
}

static GArray *retired_array_new(void)
{
	GArray *array = g_array_new(false, false, sizeof(struct retired));

	g_array_set_clear_func(array, destroy_retired);
	return array;
}

struct reclaimer *reclaimer_new(struct rte_rcu_qsbr *readers)
{
	struct reclaimer *reclaimer = g_new(struct reclaimer, 1);

	*reclaimer = (struct reclaimer){readers, retired_array_new(), retired_array_new()};
	return reclaimer;
}

void reclaimer_free(struct reclaimer *reclaimer)
{
	g_array_unref(reclaimer->waiting);
	g_array_unref(reclaimer->gathering);
	g_free(reclaimer);
}

void reclaim_later(struct reclaimer *reclaimer, void *memory, GDestroyNotify destroy)
{
	if (!memory)
		return;
	if (reclaimer->readers)
		g_array_append_vals(reclaimer->gathering, &(struct retired){memory, destroy}, 1);
	else
		destroy(memory);
}

void reclaim(struct reclaimer *reclaimer)
{
	if (reclaimer->waiting->len &&
	    !rte_rcu_qsbr_check(reclaimer->readers, reclaimer->token, false))
		return;
	if (reclaimer->gathering->len)
		reclaimer->token = rte_rcu_qsbr_start(reclaimer->readers);

	GArray *emptied = g_array_set_size(reclaimer->waiting, 0);
	reclaimer->waiting = reclaimer->gathering;
	reclaimer->gathering = emptied;
}
