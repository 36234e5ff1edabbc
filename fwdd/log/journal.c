#include "fwdd/log/journal.h"

#include "fwdd/port/memory.h"
#include "fwdd/worker.h"

#define JOURNAL_SIZE 8192

struct journal {
	alignas(RTE_CACHE_LINE_SIZE) atomic_uint published;
	atomic_ullong lost;
	struct doorbell *bell;
	alignas(RTE_CACHE_LINE_SIZE) atomic_uint taken;
	struct event *events;
};

struct journal *journal_new(struct doorbell *bell)
{
	struct journal *journal = g_aligned_alloc0(1, sizeof *journal, alignof(struct journal));

	journal->bell = bell;
	journal->events = table_memory_new(JOURNAL_SIZE * sizeof(struct event));
	return journal;
}

void journal_free(struct journal *journal)
{
	table_memory_free(journal->events, JOURNAL_SIZE * sizeof(struct event));
	g_aligned_free(journal);
}

struct event *journal_draft(struct journal *journal, enum event_kind kind)
{
	if (journal->published - journal->taken == JOURNAL_SIZE) {
		journal->lost++;
		return NULL;
	}

	struct event *event = &journal->events[journal->published % JOURNAL_SIZE];
	*event = (struct event){.kind = kind};
	return event;
}

void journal_publish(struct journal *journal)
{
	journal->published++;
	doorbell_ring(journal->bell);
}

bool journal_take(struct journal *journal, struct event *event)
{
	if (journal->taken == journal->published)
		return false;
	*event = journal->events[journal->taken % JOURNAL_SIZE];
	journal->taken++;
	return true;
}

uint64_t journal_take_losses(struct journal *journal)
{
	return atomic_exchange(&journal->lost, 0);
}

struct journal *worker_journal(struct worker *worker)
{
	return worker->journal;
}

struct doorbell *pipeline_journal_bell(struct pipeline *pipeline)
{
	return &pipeline->journal_bell;
}
