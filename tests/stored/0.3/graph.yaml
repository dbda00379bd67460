canvas: {width: 390, height: 844}
components:
  - type: toolbar
    children:
      - {type: icon, icon: back}
      - {type: text, text: Checkout}
  - id: item
    type: list item
    repeat: 2
    children:
      - {type: image}
      - {id: name, type: text, text: [Linen shirt, Canvas tote]}
      - {id: detail, type: text, text: [Size M, Natural]}
      - {id: price, type: text, text: [$48, $22]}
  - {type: heading, text: Payment}
  - {id: number, type: text input, text: Card number, icon: credit card}
  - {id: expiry, type: text input, text: MM / YY}
  - {id: code, type: text input, text: CVC}
  - {type: checkbox, text: Save this card}
  - id: summary
    type: card
    children:
      - type: row
        repeat: 3
        children:
          - {type: text, text: [Subtotal, Shipping, Total]}
          - {type: text, text: [$70, $5, $75]}
  - {id: pay, type: button, text: Pay $75}
relations:
  - expiry left of code
