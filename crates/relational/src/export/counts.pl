% A concept with counts is decided for an example's heads and their rivals together, and for no other tuples.
indubi_combine(counted(Weighted, _), None, indubi_fires(Pass, Example, Head), Value, Score) :-
    Weighted = weighted(_, Threshold, Priors),
    functor(Head, Name, Arity),
    indubi_together(Pass, Example, Name/Arity, Rows),
    memberchk(Head-Probabilities, Rows),
    indubi_choose(Threshold, Priors, None, Probabilities, Value, Score).

% Three rounds of belief propagation between the heads and the counted values.
:- table indubi_together/4.
indubi_together(Pass, Example, Name/Arity, Rows) :-
    functor(Any, Name, Arity),
    indubi_concept(Any, counted(weighted(Temperature, _, Priors), Counts), _),
    indubi_heads(Example, Any, Heads),
    maplist(indubi_alone(Pass, Example, Temperature, Priors), Heads, Alone),
    indubi_filled(Heads, 1.0, Ones),
    indubi_filled(Counts, Ones, Messages0),
    foldl(indubi_revise, Counts, Messages0, Messages1, Alone, Beliefs1),
    foldl(indubi_revise, Counts, Messages1, Messages2, Beliefs1, Beliefs2),
    foldl(indubi_revise, Counts, Messages2, _, Beliefs2, Beliefs),
    maplist(indubi_row, Heads, Beliefs, Rows).

indubi_heads(Example, Any, Heads) :-
    findall(Any, (indubi_head(Example, Any, _) ; indubi_rival(Example, Any), indubi_applies(Example, Any)), Found),
    sort(Found, Heads).

indubi_alone(Pass, Example, Temperature, Priors, Head, belief(1.0, Shares)) :-
    indubi_probabilities(Temperature, Priors, indubi_fires(Pass, Example, Head), Shares).

indubi_row(Head, belief(_, Shares), Head-Probabilities) :-
    indubi_normalise(Shares, Probabilities).

indubi_filled(Like, Item, Items) :-
    findall(Item, member(_, Like), Items).

% A message is the factor by which a count multiplies a head's odds. The new ones take the place of the old.
indubi_revise(count(Place, Steps), Old, New, Beliefs0, Beliefs) :-
    findall(Factor, (member(Step, Steps), Factor is exp(max(-20.0, min(20.0, Step)))), Factors),
    maplist(indubi_odds(Place), Beliefs0, Old, Odds),
    indubi_filled(Factors, 0.0, [_|Zeros]),
    indubi_chain(Odds, Factors, [1.0|Zeros], _, New),
    maplist(indubi_rescale(Place), Beliefs0, Old, New, Beliefs).

indubi_odds(Place, belief(Total, Shares), Message, Odds) :-
    nth0(Place, Shares, Own),
    Odds is Own / Message / max(Total - Own, 1.0e-12 * Total).

indubi_rescale(Place, belief(Total0, Shares0), Old, New, belief(Total, Shares)) :-
    nth0(Place, Shares0, Own0, Others),
    Own is Own0 * (New / Old),
    Total is max(Total0 - Own0, 1.0e-12 * Total0) + Own,
    nth0(Place, Shares, Own, Others).

% A chain over the heads, whose state is how many took the value so far, up to the last step.
indubi_chain([], Factors, _, Ones, []) :-
    indubi_filled(Factors, 1.0, Ones).
indubi_chain([Odds|Rest], Factors, Before, Here, [Message|Messages]) :-
    maplist(indubi_times, Before, Factors, Taken),
    indubi_moved(Taken, 0.0, Arrived),
    indubi_blend(Odds, Before, Arrived, Next),
    indubi_chain(Rest, Factors, Next, Later, Messages),
    Later = [_|Higher],
    last(Later, Last),
    append(Higher, [Last], Onward),
    foldl(indubi_add_product, Taken, Onward, 0.0, With),
    foldl(indubi_add_product, Before, Later, 0.0, Without),
    Message is With / Without,
    maplist(indubi_times, Factors, Onward, Gains),
    indubi_blend(Odds, Later, Gains, Here).

% Each state's share moves to the next state, and the last keeps its own.
indubi_moved([Share|Shares], Previous, Moved) :-
    (   Shares == []
    ->  Sum is Previous + Share,
        Moved = [Sum]
    ;   Moved = [Previous|Further],
        indubi_moved(Shares, Share, Further)
    ).

indubi_blend(Odds, Without, With, Blend) :-
    maplist(indubi_add_product(Odds), With, Without, Sums),
    indubi_normalise(Sums, Blend).

indubi_times(A, B, Product) :-
    Product is A * B.

indubi_add_product(A, B, Sum0, Sum) :-
    Sum is Sum0 + A * B.
