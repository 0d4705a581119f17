#include <dn/machine.h>

void dn_machine_enter(DnMachine *machine, DnActor *actor, const DnState *state)
{
    *machine = (DnMachine){ state, 0 };
    if (state && state->enter)
        state->enter(actor);
}

void dn_machine_step(DnMachine *machine, DnActor *actor)
{
    const DnState *state = machine->state;
    if (!state)
        return;
    const DnActors *actors = actor->actors;
    DnActorId id = actor->id;
    machine->time = dn_min(machine->time, DN_FIXED_MAX - actors->seconds) + actors->seconds;
    const DnState *next = state->step ? state->step(actor) : NULL;
    if (!dn_actor_find(actors, id))
        return;
    if (!next && machine->state == state && machine->time >= state->seconds)
        next = state->then;
    if (next)
        dn_machine_enter(machine, actor, next);
}
