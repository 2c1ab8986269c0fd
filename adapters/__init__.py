"""Front ends. They parse, call one method of the core and present the answer."""
