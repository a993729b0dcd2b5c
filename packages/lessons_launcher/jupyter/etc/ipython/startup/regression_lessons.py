# IPython runs this file in the user's namespace, where an import statement would bind a name.
__import__("lessons_launcher.jupyter.kernel_startup")
