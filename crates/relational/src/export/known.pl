% A concept that a clause tests has the value that the facts give it, or else the one that the model decides.
indubi_known(Pass, Example, Head, Value) :-
    indubi_tuple(Example, Head),
    (   indubi_fact(Example, Head, _)
    ->  indubi_fact(Example, Head, Value)
    ;   indubi_decided(Pass, Example, Head, Decided),
        Value = Decided
    ).

:- table indubi_decided/4.
indubi_decided(Pass, Example, Head, Value) :-
    indubi_applies(Example, Head),
    indubi_pass(Pass, Example, Head, Value, _).

% Where an example's heads are complete, a concept that has some there applies to those alone, unless it is derived.
indubi_applies(Example, Head) :-
    functor(Head, Name, Arity),
    functor(Any, Name, Arity),
    (   indubi_complete(Example),
        \+ indubi_derived(Head),
        indubi_head(Example, Any, _)
    ->  once(indubi_head(Example, Head, _))
    ;   true
    ).

indubi_tuple(Example, Head) :-
    indubi_objects(Example, Objects),
    Head =.. [_|Arguments],
    maplist(indubi_among(Objects), Arguments).

indubi_among(Objects, Object) :-
    member(Object, Objects).
