"""Workers for Gmsh and meshio. They never import Kratos."""
