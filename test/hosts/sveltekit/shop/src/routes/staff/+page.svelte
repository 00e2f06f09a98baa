<svelte:head><title>Staff</title></svelte:head>
<nav>NAVIGATION</nav>
<main><h1>Staff</h1></main>
