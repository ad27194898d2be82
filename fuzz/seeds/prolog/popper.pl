parent(a, b). parent(b, c). age(a, 70). age(b, 40). older(X, Y) :- parent(X, Z), parent(Z, Y).
%%
pos(grand(a, c)). neg(grand(a, b)).
%%
head_pred(grand, 2). body_pred(parent, 2). body_pred(age, 2). max_vars(4).
type(grand, (p, p)). type(age, (p, int)). direction(parent, (in, out)).
