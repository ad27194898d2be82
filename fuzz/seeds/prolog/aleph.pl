:- modeh(1, east(+train)). :- modeb(*, car(+train, -car)). :- modeb(1, shape(+car, #shape)).
:- modeb(1, mass(+car, -real)). :- modeb(1, gteq(+real, #real)). :- set(clauselength, 4).
:- determination(east/1, car/2). :- op(700, xfx, likes).
car(t1, c1). car(t2, 'C 2'). shape(c1, oval). shape('C 2', [a, f(0'b)|_]). mass(c1, -9.5e1). /* none */
gteq(X, Y) :- number(X), X >= Y, !. long(C) :- mass(C, M), \+ M < 3 + 1 ; C = "text".
%%
east(t1).
%%
east(t2).
