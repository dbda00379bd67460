"""GUILGET (Sobolevsky, Bilodeau, Cheng and Guo, 2023): layouts from arrangement graphs."""
