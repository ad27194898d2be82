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
    indubi_pass(Pass, Example, Head, Value, _).

indubi_tuple(Example, Head) :-
    indubi_objects(Example, Objects),
    Head =.. [_|Arguments],
    maplist(indubi_among(Objects), Arguments).

indubi_among(Objects, Object) :-
    member(Object, Objects).
