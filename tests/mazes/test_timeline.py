import navplanner as nav
from navplanner.mazes.timeline import NEVER, timeline


def test_cells_join_the_frontier_when_a_neighbour_is_expanded():
    maze = nav.Maze.parse("A.B.\n.#..")
    reached_at, explored_at = timeline(maze, "astar", maze.solve().explored)
    assert explored_at.tolist() == [[0, 1, 2, NEVER], [NEVER] * 4]
    assert reached_at.tolist() == [[0, 0, 1, NEVER], [0, NEVER, NEVER, NEVER]]
