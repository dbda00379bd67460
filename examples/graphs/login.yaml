canvas: {width: 360, height: 640}
components:
  - {id: logo, type: image}
  - {id: title, type: heading, text: Welcome back}
  - {id: email, type: text input, text: Email}
  - {id: password, type: text input, text: Password}
  - {id: submit, type: button, text: Sign in}
  - {id: forgot, type: link, text: "Forgot your password?"}
relations:
  - logo above title
  - email below title
  - password below email
  - submit below password
