%!  indubi_decide(?Example, +Head, -Value, -Score) is det.
%
%   Value is what the model says of Head. Score is its probability if the clauses are weighted, and otherwise 1.0 if
%   a clause holds and 0.0 if none does.
indubi_decide(Example, Head, Value, Score) :-
    indubi_pass(2, Example, Head, Decided, Score),
    Value = Decided.

% Clauses that test their own concept belong to pass 2, and see what the others decided in pass 1. Those of a
% recursive concept see all that can be derived.
indubi_pass(Pass, Example, Head, Value, Score) :-
    indubi_concept(Head, Strategy, None),
    indubi_combine(Strategy, None, indubi_fires(Pass, Example, Head), Value, Score).

indubi_fires(Pass, Example, Head, Value, Weight) :-
    indubi_clause(Head, Number, Value, Own, Weight),
    Own =< Pass,
    once(indubi_rule(Number, Example, Head)).

:- discontiguous indubi_combine/5.

% Covering clauses are listed with the most precise first.
indubi_combine(covering, None, Fires, Value, Score) :-
    (   call(Fires, Value, _)
    ->  Score = 1.0
    ;   Value = None,
        Score = 0.0
    ).
indubi_combine(weighted(Temperature, Threshold, Priors), None, Fires, Value, Score) :-
    indubi_probabilities(Temperature, Priors, Fires, Probabilities),
    indubi_choose(Threshold, Priors, None, Probabilities, Value, Score).

indubi_probabilities(Temperature, Priors, Fires, Probabilities) :-
    findall(Voted-Weight, call(Fires, Voted, Weight), Votes),
    maplist(indubi_sum(Votes, Temperature), Priors, Sums),
    max_list(Sums, Top),
    findall(Share, (member(Sum, Sums), Share is exp(Sum - Top)), Shares),
    indubi_normalise(Shares, Probabilities).

indubi_sum(Votes, Temperature, prior(Value, Bias, _), Scaled) :-
    findall(Weight, member(Value-Weight, Votes), Weights),
    sum_list([Bias|Weights], Sum),
    Scaled is Sum / Temperature.

indubi_normalise(Shares, Probabilities) :-
    sum_list(Shares, Total),
    maplist(indubi_divide(Total), Shares, Probabilities).

indubi_divide(Total, Share, Probability) :-
    Probability is Share / Total.

indubi_choose(Threshold, Priors, None, Probabilities, Value, Score) :-
    foldl(indubi_better, Priors, Probabilities, best(None, 0.0, -1.0), best(Best, Score, _)),
    (   indubi_exceeds(Threshold, Score)
    ->  Value = None
    ;   Value = Best
    ).

indubi_better(prior(Value, _, Favour), Probability, Old, New) :-
    Merit is Probability * exp(Favour),
    Old = best(_, _, Best),
    (   indubi_exceeds(Merit, Best)
    ->  New = best(Value, Probability, Merit)
    ;   New = Old
    ).

% In binary, 0.1 + 0.2 is a little more than 0.3. That must not decide, so a tie goes to the first value.
indubi_exceeds(Probability, Other) :-
    Probability > Other * (1.0 + 1.0e-9).
