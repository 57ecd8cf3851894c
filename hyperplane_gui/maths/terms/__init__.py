"""Terms such as x₁² + x₂²: how they are read, evaluated and written, and the map that they make."""
