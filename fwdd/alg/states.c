#include "fwdd/alg/states.h"

#include "fwdd/port/memory.h"

/* A state is larger than a session, so only a share of the table may have one. */
#define SESSIONS_FOR_EACH_STATE 8

struct alg_states {
	union alg_state *slots; /* numbered from 1 */
	uint32_t *numbers;      /* by the session's number */
	uint32_t max_sessions, capacity;
	uint32_t used, free;
};

static size_t slots_size(const struct alg_states *states)
{
	return (states->capacity + 1UL) * sizeof(*states->slots);
}

static size_t numbers_size(const struct alg_states *states)
{
	return (states->max_sessions + 1UL) * sizeof(*states->numbers);
}

struct alg_states *alg_states_new(uint32_t max_sessions)
{
	struct alg_states *states = g_new0(struct alg_states, 1);

	states->max_sessions = max_sessions;
	states->capacity = max_sessions / SESSIONS_FOR_EACH_STATE;
	states->slots = table_memory_new(slots_size(states));
	states->numbers = table_memory_new(numbers_size(states));
	return states;
}

void alg_states_free(struct alg_states *states)
{
	table_memory_free(states->slots, slots_size(states));
	table_memory_free(states->numbers, numbers_size(states));
	g_free(states);
}

bool alg_has_room(const struct worker *worker)
{
	return worker->alg_states->free || worker->alg_states->used < worker->alg_states->capacity;
}

static uint32_t *number_of(const struct worker *worker, const struct session *session)
{
	return &worker->alg_states->numbers[session_number(&worker->sessions, session)];
}

union alg_state *alg_state_add(struct worker *worker, const struct session *session)
{
	struct alg_states *states = worker->alg_states;
	uint32_t number = states->free ?: ++states->used;

	if (states->free)
		states->free = states->slots[number].next_free;
	*number_of(worker, session) = number;
	return &states->slots[number];
}

union alg_state *alg_state(const struct worker *worker, const struct session *session)
{
	return &worker->alg_states->slots[*number_of(worker, session)];
}

void alg_state_remove(struct worker *worker, const struct session *session)
{
	alg_state(worker, session)->next_free = worker->alg_states->free;
	worker->alg_states->free = *number_of(worker, session);
}
