"""Magic Layouts (Manandhar, Jin and Collomosse, CVPR 2021) on detectron2."""
