% A recursive concept holds where the facts say so, and where they are silent and a clause derives it. The table ends
% the search even if the facts have cycles.
:- table indubi_holds/2.
indubi_holds(Example, Head) :-
    indubi_fact(Example, Head, true).
indubi_holds(Example, Head) :-
    indubi_clause(Head, Number, _, _, _),
    indubi_rule(Number, Example, Head),
    \+ indubi_fact(Example, Head, _).
