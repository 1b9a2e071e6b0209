"""Theorem 1 goes through every graph, and networkx agrees on which are d-separated."""

import networkx as nx
import pytest

from proofaudit.theorems.boeken.graphs import GRAPHS


@pytest.mark.parametrize("graph", GRAPHS, ids=str)
def test_d_separation(graph):
    edges = [[("F", "A")], [("A", "Y")], [("F", "Y")], [("U", "A"), ("U", "Y")]]
    dag = nx.DiGraph([edge for group, present in zip(edges, graph, strict=True) if present for edge in group])
    dag.add_nodes_from("FAY")
    assert nx.is_d_separator(dag, {"F"}, {"Y"}, {"A"}) == graph.is_separated


def test_every_graph_is_there():
    assert len(set(GRAPHS)) == 16
