//! Each search's node count on a few boards. A change to a search must explain any change here.

use super::*;
use crate::engine::search::Method;

const FIFTEEN: &str = "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12";
const HARDER_FIFTEEN: &str = "4 9 3 6/7 11 1 2/15 5 0 8/10 13 14 12";
const TWELVE: &str = "0 3 2 1/8 7 6 5/4 11 10 9";
const TWENTY_FIVE: &str = "1 7 0 2 15 6 13 4 3 5 16 11 8 10 20 9 18 17 19 24 21 22 12 14 23";
const KLOTSKI: &str = "ABBC/ABBC/DEEF/DGHF/I..J";
const RUSH_HOUR: &str = "BBoCooDooCoEDAACoEDoFGGEooFoHHIIIooo";
const CROWDED: &str = "ABCD/EFGH/IJK./LM.. -> ..ML/.KJI/HGFE/DCBA by label";

#[test]
fn each_search_takes_the_nodes_that_it_did() {
    use Algorithm::{AStar, Auto, Bfs, Ida};
    use Metric::{Line, Multi, Piece, Step};
    let cases = [
        ("8 6 7/2 5 4/3 0 1", Step, Effort::Auto, Auto, (Method::Bfs, 35_332)),
        (FIFTEEN, Step, Effort::Auto, Bfs, (Method::Bfs, 1_926)),
        (TWELVE, Step, Effort::Auto, AStar, (Method::AStar, 299_838)),
        (HARDER_FIFTEEN, Step, Effort::Auto, Ida, (Method::Ida, 114_996)),
        (FIFTEEN, Multi, Effort::Auto, Auto, (Method::Ida, 17)),
        (HARDER_FIFTEEN, Step, Effort::Quick, Auto, (Method::Quick, 51_657)),
        (TWENTY_FIVE, Step, Effort::Auto, Auto, (Method::Ida, 1_819_282)),
        (TWENTY_FIVE, Step, Effort::Auto, Ida, (Method::Ida, 1_819_282)),
        (KLOTSKI, Piece, Effort::Auto, Auto, (Method::Bfs, 44_058)),
        (KLOTSKI, Step, Effort::Auto, AStar, (Method::AStar, 1_937_408)),
        (RUSH_HOUR, Line, Effort::Auto, Auto, (Method::Bfs, 7_219)),
        (CROWDED, Step, Effort::Short, Auto, (Method::Short, 7_681_544)),
    ];
    let counted = cases.map(|(board, metric, effort, algorithm, _)| {
        let options = Options::new().metric(metric).effort(effort).algorithm(algorithm);
        let solver = Solver::new(options.jobs(1).memory(1 << 30).cache(None));
        let attempt = solver.with_turn(|turn| solver.attempt(&board.parse().unwrap(), turn));
        (attempt.method.unwrap(), attempt.generated)
    });
    assert_eq!(counted, cases.map(|case| case.4));
}
