"""A frontier and a problem such as users write."""

import navplanner as nav


class Alphabetical(nav.QueueFrontier):
    def pop(self):
        node = min(self.nodes, key=lambda node: node.state)
        self.nodes.remove(node)
        return node


class Counting(nav.Problem):
    """Endless in both directions."""

    goal = 5

    def actions(self, number):
        return [1, -1]

    def result(self, number, step):
        return number + step

    def is_goal(self, number):
        return number == self.goal

    def predecessors(self, number):
        return [(number - step, step) for step in self.actions(number)]
