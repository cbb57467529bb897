format: 1
name: Three isles
rules: classic
regions:
  north: [n1, n2, n3, n4, n5, n6]
  east: [e1, e2, e3, e4, e5, e6]
  south:
    cape: {name: Cape Grey, x: 410, y: 900}
    s2:
    s3:
    s4:
    s5:
links: [
  [n1, n2, 4], [n2, n3, 7], [n3, n4, 0], [n4, n5, 9], [n5, n6, 6], [n6, e1, 18],
  [e1, e2, 5], [e2, e3, 8], [e3, e4, 3], [e4, e5, 11], [e5, e6, 6], [e6, cape, 21],
  [cape, s2, 7], [s2, s3, 4], [s3, s4, 10], [s4, s5, 5], [s5, n1, 16],
]
