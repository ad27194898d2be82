//! Counting substitutions: by the matcher, and as subgraph isomorphisms by the vf2 crate.

use crate::sketch::{Edge, PAGE_RELATIONS, Sketch, attribute, between, edges};
use anyhow::Result;
use indubi::layout::Page;
use indubi::logic::{Example, Reference, Schema, Value};
use indubi_matching::{CompiledExample, Matcher, Pattern};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Clauses of 2 to 6 variables and examples, each made ready for both matchers.
pub struct Strict {
    patterns: Vec<Pattern>,
    examples: Vec<CompiledExample>,
    queries: Vec<Graph<Wanted>>,
    graphs: Vec<Graph<Node>>,
}

/// An object's category as a bit, and its number.
type Node = (u64, Option<f64>);
/// The bits and the interval that a variable asks for.
type Wanted = (u64, Option<(f64, f64)>);

/// Adjacency lists and a matrix, so that each of vf2's questions takes constant time.
struct Graph<N> {
    nodes: Vec<N>,
    outgoing: Vec<Vec<usize>>,
    incoming: Vec<Vec<usize>>,
    /// A bit for each relation and value that holds of a pair.
    matrix: Vec<u64>,
}

/// The descriptors and values that have been given a bit.
#[derive(Default)]
struct Bits(Vec<(&'static str, Value)>);

impl Strict {
    /// Clauses over the order, kind and width of blocks: so many for each number of variables.
    pub fn on_pages(pages: &[Page], clauses: usize) -> Result<Self> {
        let (schema, examples) = crate::described(pages);
        Self::new(&schema, &examples, PAGE_RELATIONS, ["kind", "width"], clauses)
    }

    /// The same over bonds, elements and charges, for a task with the predicates of mutagenesis.
    pub fn on_molecules(schema: &Schema, molecules: &[Example], clauses: usize) -> Result<Self> {
        Self::new(schema, molecules, &["bond"], ["atm_element", "atm_charge"], clauses)
    }

    fn new(
        schema: &Schema,
        examples: &[Example],
        relations: &[&'static str],
        [category, number]: [&'static str; 2],
        clauses: usize,
    ) -> Result<Self> {
        let (mut rng, mut bits) = (ChaCha8Rng::seed_from_u64(0), Bits::default());
        let (mut patterns, mut queries) = (Vec::new(), Vec::new());
        for size in (2..=6).cycle().take(5 * clauses) {
            let sketch = Sketch::new(examples, relations, size, &mut rng)?;
            let (mut tests, mut nodes) = (Vec::new(), Vec::new());
            for variable in 0..size {
                let value = sketch.value(category, variable).filter(|_| rng.random_bool(0.5));
                let interval = sketch.around(number, variable).filter(|_| rng.random_bool(0.5));
                tests.extend(value.map(|value| (category, variable, Reference::Is(value.clone()))));
                tests.extend(interval.map(|interval| (number, variable, between(interval))));
                nodes.push((value.map_or(0, |value| bits.of(category, value)), interval));
            }
            patterns.push(Pattern::new(schema, &sketch.clause(tests)?)?);
            queries.push(Graph::new(nodes, &sketch.edges, &mut bits));
        }
        let graph = |example: &Example| {
            let node = |object| {
                let bit = attribute(example, category, object).map_or(0, |value| bits.of(category, value));
                (bit, attribute(example, number, object).and_then(Value::as_number))
            };
            Graph::new((0..example.objects().len()).map(node).collect(), &edges(example, relations), &mut bits)
        };
        let graphs = examples.iter().map(graph).collect();
        let examples = examples.iter().map(|it| CompiledExample::new(schema, it)).collect::<Result<_, _>>()?;
        Ok(Self { patterns, examples, queries, graphs })
    }

    /// The number of substitutions of each clause in each example.
    pub fn by_matcher(&self) -> Result<Vec<u64>> {
        let mut matcher = Matcher::default();
        let pairs = self.examples.iter().flat_map(|example| self.patterns.iter().map(move |it| (it, example)));
        Ok(pairs.map(|(pattern, example)| matcher.count(pattern, example, &[])).collect::<Result<_, _>>()?)
    }

    /// The same numbers, as counts of subgraphs that need not be induced.
    pub fn by_vf2(&self) -> Vec<u64> {
        let fits = |&(bits, interval): &Wanted, &(own, number): &Node| {
            bits & !own == 0 && interval.is_none_or(|(low, high)| number.is_some_and(|it| low <= it && it <= high))
        };
        let count = |(query, graph): (&Graph<Wanted>, &Graph<Node>)| {
            if query.nodes.len() > graph.nodes.len() {
                return 0;
            }
            let search = vf2::subgraph_isomorphisms(query, graph).node_eq(fits);
            let mut found = search.edge_eq(|wanted: &u64, own: &u64| wanted & !own == 0).iter();
            std::iter::from_fn(|| found.next_ref().map(drop)).count() as u64
        };
        self.graphs.iter().flat_map(|graph| self.queries.iter().map(move |query| (query, graph))).map(count).collect()
    }
}

impl Bits {
    fn of(&mut self, descriptor: &'static str, value: &Value) -> u64 {
        let at = self.0.iter().position(|it| (it.0, &it.1) == (descriptor, value)).unwrap_or_else(|| {
            self.0.push((descriptor, value.clone()));
            self.0.len() - 1
        });
        1 << at
    }
}

impl<N> Graph<N> {
    fn new(nodes: Vec<N>, edges: &[Edge], bits: &mut Bits) -> Self {
        let size = nodes.len();
        let mut matrix = vec![0; size * size];
        edges.iter().for_each(|it| matrix[it.ends[0] * size + it.ends[1]] |= bits.of(it.relation, &it.value));
        let outgoing = (0..size).map(|from| (0..size).filter(|to| matrix[from * size + to] != 0).collect()).collect();
        let incoming = (0..size).map(|to| (0..size).filter(|from| matrix[from * size + to] != 0).collect()).collect();
        Self { nodes, outgoing, incoming, matrix }
    }
}

impl<N> vf2::Graph for Graph<N> {
    type NodeLabel = N;
    type EdgeLabel = u64;

    fn is_directed(&self) -> bool {
        true
    }

    fn node_count(&self) -> usize {
        self.nodes.len()
    }

    fn node_label(&self, node: usize) -> Option<&N> {
        self.nodes.get(node)
    }

    fn neighbors(&self, node: usize, direction: vf2::Direction) -> impl Iterator<Item = usize> {
        let lists = if direction == vf2::Direction::Outgoing { &self.outgoing } else { &self.incoming };
        lists[node].iter().copied()
    }

    fn contains_edge(&self, source: usize, target: usize) -> bool {
        self.edge_label(source, target).is_some()
    }

    fn edge_label(&self, source: usize, target: usize) -> Option<&u64> {
        Some(&self.matrix[source * self.nodes.len() + target]).filter(|&&bits| bits != 0)
    }
}
